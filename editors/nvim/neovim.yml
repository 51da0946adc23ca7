# The globals that selene may take for granted.
base: lua51
globals:
  vim:
    any: true
