"""Answers that students give to the exercises of lesson 10."""

LESSON = "10_your_own_data"
SCALE = "def scale_like(A, B):\n    by = {}\n    U = 2 * (B - by.min(0)) / np.ptp(by, 0) - 1\n    return {}"
SKLEARN = "from sklearn.preprocessing import MinMaxScaler\n"
BASELINE = "baseline_rmse = lambda train, held: {}"
RIGHT = {
    "scale": [SKLEARN + "scale_like = lambda A, B: MinMaxScaler((-1, 1)).fit(A).transform(B).tolist()"],
    "baseline": [BASELINE.format("np.hypot(held.std(), held.mean() - train.mean())")],
}
WRONG = {
    "scale": {
        "X_new itself": SCALE.format("B", "U"),
        "leaked": SCALE.format("np.vstack([A, B])", "U"),
        "axis=0": SCALE.format("A.ravel()", "U"),
        "[0, 1]": SCALE.format("A", "(U + 1) / 2"),
        "clip": SCALE.format("A", "U.clip(-1, 1)"),
        "training rows, scaled": SKLEARN + "scale_like = lambda A, B: MinMaxScaler((-1, 1)).fit_transform(A)",
    },
    "baseline": {
        "mean of y_held": BASELINE.format("held.std()"),
        "on y_train": BASELINE.format("train.std()"),
        "leaked": BASELINE.format("np.sqrt(np.mean((held - np.append(train, held).mean()) ** 2))"),
        "square root": BASELINE.format("np.mean((held - train.mean()) ** 2)"),
        "`rmse`": BASELINE.format("rmse(held, np.full(len(held), train.mean()))"),
        "prediction": BASELINE.format("train.mean()"),
    },
}
