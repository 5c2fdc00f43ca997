import os
import sys
import threading

import trouble

args = sys.argv[1:]
print("start")
if args[0] == "exit":
    sys.exit(int(args[1]))
    print("too late")
elif args[0] == "halt":
    os.abort()
elif args[0] == "throw":
    trouble.refuse()
elif args[0] == "complain":
    print("warning", file=sys.stderr)
elif args[0] == "echo":
    print("|".join(args))
elif args[0] == "copy":
    out = open("out.txt", "w")
    out.write(open("in.txt").read().upper())
elif args[0] == "look":
    print("present" if os.path.exists("out.txt") else "absent")
elif args[0] == "later":
    threading.Timer(0.03, print, ["later"]).start()
