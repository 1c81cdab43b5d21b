"""A made-up company's SAP tables and postings, for `sapwood demo`."""

from sapwood.demo.folder import Company, write_company

COMPANY = "Alder Cycles"
STANDARD_HIERARCHY = "ALDER"

__all__ = ["COMPANY", "KEY_COLUMNS", "STANDARD_HIERARCHY", "Company", "write_company"]
# The column of the postings that holds the keys of each type of hierarchy.
KEY_COLUMNS = ("0101=cost_center", "0106=profit_center", "0109=account", "FSVN=account")
