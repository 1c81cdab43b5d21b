-- The totals of the input. One row per group of --by; without it one row, even with no facts.
select coalesce(min(by_no), 1) as by_no, :by_columns, :sums
from :facts as facts
group by :by_columns
