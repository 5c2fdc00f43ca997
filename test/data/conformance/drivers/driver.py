from counter import Counter

print(Counter(2))
