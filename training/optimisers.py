"""Adam, and SOAP for the dense layers, which learns from far fewer positions."""

from typing import Annotated

import numpy as np

from engine.search.jit.kernel import kernel
from engine.search.network.weights import Floats

_FIRST_DECAY, _SECOND_DECAY, _COVARIANCE_DECAY = 0.9, 0.99, 0.98
_EPSILON = 0.003  # Gradients are sums over a batch. This also slows the weights of rare features.
_STEPS_PER_BASIS = 20

_Flat = Annotated[Floats, "f4"]


class Adam:
    """Updates one array of weights in place."""

    def __init__(self, weights: Floats) -> None:
        self._weights, self._steps = weights, 0
        self._first, self._second = np.zeros_like(weights), np.zeros_like(weights)

    def step(self, gradient: Floats, rate: float) -> None:
        """Move the weights against the gradient."""
        self._steps += 1
        first, second = self._first.ravel(), self._second.ravel()
        _apply_adam(self._weights.ravel(), gradient.ravel(), first, second, self._correct(rate))

    def _correct(self, rate: float) -> float:
        """The second moment starts at zero, so at first it is too small."""
        return float(rate * (1 - _SECOND_DECAY**self._steps) ** 0.5)


class Soap(Adam):
    """Adam for a matrix, in the bases in which its gradient's rows and columns are uncorrelated.

    The method is from Vyas and others, arXiv 2409.11321.
    """

    def __init__(self, weights: Floats) -> None:
        super().__init__(weights)
        self._covariances = [np.zeros((length, length), np.float32) for length in weights.shape]

    def step(self, gradient: Floats, rate: float) -> None:
        for covariance, rows in zip(self._covariances, (gradient, gradient.T), strict=True):
            covariance[:] = _COVARIANCE_DECAY * covariance + rows @ rows.T
        if self._steps % _STEPS_PER_BASIS == 0:
            self._bases = [np.linalg.eigh(covariance).eigenvectors for covariance in self._covariances]
        self._steps += 1
        left, right = self._bases
        self._first += (1 - _FIRST_DECAY) * (gradient - self._first)
        self._second += (1 - _SECOND_DECAY) * ((left.T @ gradient @ right) ** 2 - self._second)
        direction = left.T @ self._first @ right / (np.sqrt(self._second) + _EPSILON / 30)
        self._weights -= self._correct(rate) * left @ direction @ right.T


@kernel
def _apply_adam(weights: _Flat, gradients: _Flat, first: _Flat, second: _Flat, rate: float) -> None:
    for index in range(len(weights)):
        gradient = gradients[index]
        first[index] += np.float32(1 - _FIRST_DECAY) * (gradient - first[index])
        second[index] += np.float32(1 - _SECOND_DECAY) * (gradient * gradient - second[index])
        weights[index] -= np.float32(rate) * first[index] / (np.sqrt(second[index]) + np.float32(_EPSILON))
