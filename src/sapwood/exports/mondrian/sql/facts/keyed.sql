-- The facts, summed before any other work is done on them. One row per key as it is written, and group.
-- ALL only keeps the colon after it from being read as that of an alias.
-- Inlined where it is used.
with given as (
    select all :key_column as given_key, :given_columns from :facts as facts
)

select all :fact_key as fact_key, :by_columns, :sums
from given
group by given_key, :by_columns
