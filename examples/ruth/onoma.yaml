# Every setting is optional. See docs/settings.md.
language: en
