class Date:
    def now(): return "the student's"
