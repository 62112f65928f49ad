"""Item parameters, and the chance of each score that they give."""

from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Flags, Floats

_LEAST_CHANCE = 1e-12
"""Keeps logarithms finite."""


def logistic(x: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(x / 2)


@dataclass(frozen=True, eq=False)
class Items:
    """The generalised partial credit model (Muraki 1992): log P(k) / P(k - 1) = a θ + d_k.

    An item with one step is right or wrong, and may be guessed: P(right) = c + (1 - c) logistic(a θ + d).
    """

    a: Floats
    d: Floats
    """Items × steps, with NaN after an item's last step."""
    c: Floats

    @property
    def has_step(self) -> Flags:
        return ~np.isnan(self.d)

    @property
    def step_difficulties(self) -> Floats:
        return -self.d / self.a[:, None]

    @property
    def b(self) -> Floats:
        """The mean of the item's step difficulties."""
        return -np.nansum(self.d, 1) / self.has_step.sum(1) / self.a

    def unguessed(self, abilities: Floats) -> Floats:
        """Items × scores from 0 × abilities: the chance of each score, were there no guessing."""
        logits = np.zeros((len(self.a), 1 + self.d.shape[1], len(abilities)))
        steps = np.where(self.has_step, self.d, -np.inf)[:, :, None] + self.a[:, None, None] * abilities
        np.cumsum(steps, 1, out=logits[:, 1:])
        odds = np.exp(logits - logits.max(1, keepdims=True))
        return np.maximum(odds / odds.sum(1, keepdims=True), _LEAST_CHANCE)

    def chances(self, abilities: Floats) -> Floats:
        """Items × scores from 0 × abilities."""
        chances = self.unguessed(abilities) * (1 - self.c[:, None, None])
        chances[:, 1] += self.c[:, None]
        return chances

    def expected_scores(self, abilities: Floats) -> Floats:
        """Items × abilities."""
        return np.arange(1 + self.d.shape[1]) @ self.chances(abilities)

    def sensitivities(self, abilities: Floats) -> Floats:
        """Items × terms × scores from 1 × abilities: the derivative of log P(k) / P(0) by a, each d, and logit(c)."""
        chances, steps = self.chances(abilities)[:, 1:], self.d.shape[1]
        earned = (chances - self.c[:, None, None]) / (1 - self.c[:, None, None]) / chances
        found = np.empty((len(self.a), steps + 2, steps, len(abilities)))
        found[:, 0] = earned * np.arange(1, steps + 1)[:, None] * abilities
        found[:, 1:-1] = earned[:, None] * np.triu(np.ones((steps, steps)))[:, :, None]
        found[:, -1] = self.c[:, None, None] / chances
        return found * self.has_step[:, None, :, None]

    def information(self, abilities: Floats) -> Floats:
        """Items × abilities: Fisher's information about ability."""
        chances = self.chances(abilities)[:, 1:]
        by_ability = self.a[:, None, None] * self.sensitivities(abilities)[:, 1:-1].sum(1)
        return (chances * by_ability**2).sum(1) - (chances * by_ability).sum(1) ** 2
