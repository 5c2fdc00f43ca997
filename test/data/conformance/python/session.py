def whose(): return "the student's"
