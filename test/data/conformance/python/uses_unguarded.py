from unguarded import triple

print(triple(5))
