import pip


def reach(): return pip.__name__
