about: Puts each image back after drawing it, so one can be drawn twice.
caughtBy: [Dealing]
