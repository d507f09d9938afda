"""Pairs as numbered interlinear examples for a paper."""
