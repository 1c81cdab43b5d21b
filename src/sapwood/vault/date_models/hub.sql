{{ config(materialized='dv_hub', business_key='date_key') }}
{% macro numbers(name, values) %}
    (values {% for value in values %}{{ ', ' if not loop.first }}({{ value }}){% endfor %}) as {{ name }}s ({{ name }}_no)
{% endmacro %}
-- Engines add days to a date in their own ways, so each date is spelled out instead.
with dates as (
    select cast(
        case when day_no <= case
            when month_no in (4, 6, 9, 11) then 30
            when month_no <> 2 then 31
            when year_no % 4 = 0 and (year_no % 100 <> 0 or year_no % 400 = 0) then 29
            else 28
        end then
            lpad(cast(year_no as text), 4, '0') || '-' || lpad(cast(month_no as text), 2, '0')
            || '-' || lpad(cast(day_no as text), 2, '0')
        end as date
    ) as date_key
    from {{ numbers('year', years) }}
    cross join {{ numbers('month', range(1, 13)) }}
    cross join {{ numbers('day', range(1, 32)) }}
)

select date_key from dates where date_key between cast('{{ start }}' as date) and cast('{{ end }}' as date)
