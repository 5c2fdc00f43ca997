while True:
    try:
        name = input("Name? ")
        if name == "stop":
            break
        print("Hello,", name)
    except EOFError:
        break
    except:
        print("Try again")
print("Bye")
