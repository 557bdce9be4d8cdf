"""Hundreds of tests each make an app and an engine. What those would all compile alike is compiled once."""

import sqlite3

from flask import Flask
from jinja2 import FileSystemBytecodeCache
from sqlalchemy import Engine, event
from sqlalchemy.util import LRUCache
from werkzeug.routing import Rule


def share_templates(folder):
    folder.mkdir(exist_ok=True)
    Flask.jinja_options = {"bytecode_cache": FileSystemBytecodeCache(str(folder))}


def share_url_builders():
    """A builder is given its rule at each call, so it holds nothing of the app that it was made for."""
    compile_builder, builders = Rule._compile_builder, {}

    def compile_once(rule, append_unknown=True):
        key = (rule.rule, rule.subdomain, repr(rule.defaults), append_unknown)
        if key not in builders:
            builders[key] = compile_builder(rule, append_unknown)
        return builders[key]

    Rule._compile_builder = compile_once


def share_statements():
    statements = _Statements(5000)

    @event.listens_for(Engine, "engine_connect")
    def use_them(connection):
        connection.execution_options(compiled_cache=statements)


class _Statements(LRUCache):
    """SQLAlchemy's keys begin with the engine's own dialect object. Here its kind takes that place."""

    def get(self, key, default=None):
        return super().get(self._shared(key), default)

    def __setitem__(self, key, statement):
        super().__setitem__(self._shared(key), statement)

    @staticmethod
    def _shared(key):
        dialect, *rest = key
        return dialect.name, sqlite3.sqlite_version_info, *rest  # some tests feign an older SQLite
