"""Accounts, roles, logins and tokens."""
