"""Accounts, classes, exams, attempts, marks and jobs: the only package with a database."""
