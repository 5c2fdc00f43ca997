import numpy as np
import pandas as pd


def load(path):
    """The answers in a CSV file, without the rows that have no minutes."""


def mean_minutes(answers):
    """A series of the mean minutes for each way to travel."""


def standardize(values):
    """An array with mean 0 and standard deviation 1. The argument stays as it is."""
