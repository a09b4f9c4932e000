"""Logs, metrics, traces and status."""
