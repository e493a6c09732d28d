"""The ten digits as pen strokes, in a box 100 high with y downward."""

import numpy as np


def line(*numbers):
    corners = np.reshape(numbers, (-1, 2))
    steps = np.linspace(0, len(corners) - 1, 20 * (len(corners) - 1) + 1)
    return np.stack([np.interp(steps, range(len(corners)), axis) for axis in corners.T], axis=1)


def arc(x, y, across, down, start, end):
    angles = np.radians(np.linspace(start, end, 60))
    return np.stack([x + across * np.cos(angles), y + down * np.sin(angles)], axis=1)


def stroke(*parts):
    return np.concatenate(parts)


DIGITS = [
    [arc(33, 50, 33, 50, 0, 360)],
    [line(12, 0, 0, 100)],
    [stroke(arc(33, 26, 29, 26, 195, 390), line(58, 39, 0, 100, 72, 98))],
    [stroke(arc(28, 23, 30, 23, 210, 450), arc(28, 73, 35, 27, 270, 510))],
    [line(12, 0, 0, 56, 70, 54), line(56, 2, 52, 100)],
    [stroke(line(14, 2, 8, 44), arc(28, 69, 34, 31, 235, 505)), line(14, 2, 70, 0)],
    [stroke(arc(52, 68, 52, 68, 270, 175), arc(30, 74, 30, 26, 180, -180))],
    [line(0, 2, 68, 0, 24, 100)],
    [arc(32, 23, 25, 23, 0, 360), arc(30, 73, 30, 27, 0, 360)],
    [stroke(arc(30, 25, 28, 25, 0, -360), line(58, 25, 48, 100))],
]
