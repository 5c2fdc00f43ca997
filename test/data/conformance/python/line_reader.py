import sys

way = sys.argv[1]
if way == "separate":
    print("got", input())
    print("got", open(0).readline().strip())
    print("got", sys.stdin.buffer.readline().decode().strip())
elif way == "closed":
    for _ in range(3):
        with sys.stdin as reader:
            print("got", reader.readline().strip())
elif way == "descriptor":
    print(open(0).read(), end="")
elif way == "device":
    print(open("/dev/stdin").read(), end="")
else:
    print(sum(int(line) for line in sys.stdin))
