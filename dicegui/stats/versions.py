"""What a large seeded run depends on, besides its seed."""

import numpy as np

from dicegui import __version__

VERSIONS = f"dicegui {__version__}, numpy {np.__version__}"
