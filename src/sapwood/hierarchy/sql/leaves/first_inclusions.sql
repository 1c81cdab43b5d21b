-- Each leaf once under its group, at its first line. One row per group, leaf and balance side.
-- Over a union, DuckDB would copy every row for a NOT EXISTS.
-- Inlined where it is used.
select leaf.group_no, leaf.member_no, leaf.seqnr, leaf.line_id, leaf.balance_sign
from inclusions as leaf
left join repeated_inclusions as repeated
    on repeated.group_no = leaf.group_no and repeated.member_no = leaf.member_no
where repeated.group_no is null
union all
select group_no, member_no, seqnr, line_id, balance_sign from repeated_inclusions where line_no = 1
