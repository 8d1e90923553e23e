"""The stated limits on input. Each is well above real use, and docs/limits.md lists them."""

# Files and folders that are looked at in the search for one project's translations.
MAX_PROJECT_ENTRIES = 50_000
MAX_CACHE_BYTES = 256 * 2**20
