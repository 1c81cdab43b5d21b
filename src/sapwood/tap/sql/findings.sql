-- The findings of the listed hierarchies, numbered so that each has a key. One row per finding.
select
    finding.client_id, finding.hier_type_id, finding.sub_key_id, finding.hier_id, severity, code, node_id, message,
    row_number() over (
        partition by finding.client_id, finding.hier_type_id, finding.sub_key_id, finding.hier_id
        order by severity, code, node_id, message
    ) as finding_no
from target.sapwood_finding as finding
join target.sapwood_hierarchy as hier on same_hierarchy(hier, finding)
