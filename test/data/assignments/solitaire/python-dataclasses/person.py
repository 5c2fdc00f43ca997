from dataclasses import dataclass


@dataclass
class Person:
    name: str = "anon"
    age: int = 0

    def get_name(self):
        return self.name

    def get_age(self):
        return self.age

    def set_name(self, name):
        self.name = name

    def set_age(self, age):
        self.age = age

    def __str__(self):
        return "Person: %s is age: %d" % (self.name, self.age)
