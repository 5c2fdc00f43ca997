about: Passes the four examples, but writes an inner group before a consonant that stands to its left.
caughtBy: [Deeper on the right, Generated messages, Every small shape]
