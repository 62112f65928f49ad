"""Measurements, run by hand: python -m tests.benchmarks --help"""
