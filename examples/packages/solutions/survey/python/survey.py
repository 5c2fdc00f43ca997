import numpy as np
import pandas as pd


def load(path):
    return pd.read_csv(path).dropna(subset=["minutes"])


def mean_minutes(answers):
    return answers.groupby("travel")["minutes"].mean()


def standardize(values):
    return (values - np.mean(values)) / np.std(values)
