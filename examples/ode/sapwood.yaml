vault: .
target: dev.duckdb
standard: ode

schedules:
  nightly:
    stages: {stg_crm_customer: full, stg_erp_order: delta}

date_ensemble: {start: 2026-01-01, end: 2026-12-31, fiscal_year_start: 4}
