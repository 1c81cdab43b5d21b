{{ config(materialized='dv_hub', business_key='date_key') }}
with digits as (select digit from (values (0), (1), (2), (3), (4), (5), (6), (7), (8), (9)) as given (digit)),

numbers as (
    select {% for place in range(last | string | length) %}d{{ place }}.digit * {{ 10 ** place }} + {% endfor %}0 as day_no
    from {% for place in range(last | string | length) %}{{ 'cross join ' if place }}digits as d{{ place }} {% endfor %}
)

select cast(cast('{{ start }}' as date) + cast(day_no as int) as date) as date_key
from numbers
where day_no <= {{ last }}
