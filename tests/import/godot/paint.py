"""Compares pictures by the amount, centre and spread of their paint."""
import math
import statistics

from PIL import Image, ImageStat

from crowd import STANDARD_ERRORS, STEP_ERROR


def measure(picture):
    """The light in each channel, in fully lit pixels, and its centroid and spread from the middle of the picture."""
    found = {name: total / 255 for name, total in zip(("red", "green", "blue"), ImageStat.Stat(picture).sum)}
    light = picture.convert("L", (1 / 3, 1 / 3, 1 / 3, 0)).convert("F")
    for axis, size in (("x", (picture.width, 1)), ("y", (1, picture.height))):
        weights = list(light.resize(size, Image.Resampling.BOX).getdata())
        if total := sum(weights):
            places = [index + 0.5 - len(weights) / 2 for index in range(len(weights))]
            centre = sum(weight * at for weight, at in zip(weights, places)) / total
            variance = sum(weight * (at - centre) ** 2 for weight, at in zip(weights, places)) / total
            found["centroid " + axis], found["spread " + axis] = centre, math.sqrt(variance)
    return found


def summarise(pictures, box):
    """Each statistic's mean over the runs, and its standard error."""
    runs = [measure(picture.crop(box)) for picture in pictures]
    return {name: (statistics.fmean(values), statistics.stdev(values) / math.sqrt(len(values)))
            for name in runs[0] if len(values := [run[name] for run in runs if name in run]) == len(runs)}


def differences(ours, references, distance=0.5):
    """A line for each statistic that is outside the range of the references, summaries of neighbouring frames."""
    for name, (value, error) in ours.items():
        if known := [reference[name] for reference in references if name in reference]:
            values, errors = zip(*known)
            # That distance, or one pixel's light, is too little to see.
            unseen = 1 if name in ("red", "green", "blue") else distance
            tolerance = STANDARD_ERRORS * math.hypot(error, max(errors)) + STEP_ERROR * max(map(abs, values)) + unseen
            if not min(values) - tolerance <= value <= max(values) + tolerance:
                yield f"{name} is {value:.4g}, not {min(values):.4g} to {max(values):.4g} within {tolerance:.3g}"
