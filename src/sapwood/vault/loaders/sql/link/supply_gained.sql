-- What this model supplies anew; and the first time, all that stays. One row per relationship and model.
select id as link_id, binary_text(:model) as model from added

union all

select compared.stored_id, binary_text(:model)
from compared
left join supply on supply.link_id = compared.stored_id and supply.model = :model
left join returned on returned.link_id = compared.stored_id and returned.load_ts is null
where compared.stored_id is not null and supply.link_id is null and returned.link_id is null

union all

select supply.link_id, supply.model
from supply
left join supply_lost as lost on lost.link_id = supply.link_id and lost.model = supply.model
where :is_first and lost.link_id is null
