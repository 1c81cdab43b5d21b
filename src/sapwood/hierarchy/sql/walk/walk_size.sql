-- How deep the groups with subgroups go. One row.
-- Inlined where it is used.
select coalesce(max(level), 0) as branch_levels from branches
