"""Python finds this file first, in the copy's folder. It adds a middleware and an access log to the settings."""

import os
import runpy

globals().update(runpy.run_path(os.path.join(os.environ["PYTHONPATH"].split(":")[0], "settings.py")))
MIDDLEWARE.append("planted.middleware")  # noqa: F821
LOGGING["disable_existing_loggers"] = False  # noqa: F821
