"""On PYTHONPATH under libfaketime 0.9.10, with which Python's own `time.sleep` fails with EINVAL."""

import select
import time

time.sleep = lambda seconds: select.select([], [], [], seconds)
