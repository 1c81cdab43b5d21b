{{ config(materialized='dv_satellite', parent_table=hub, business_key='date_key', track_sightings=false) }}
{% set months = 'January February March April May June July August September October November December' %}
{% set days = 'Monday Tuesday Wednesday Thursday Friday Saturday Sunday' %}
{% macro days_in(year) %}
    case when {{ year }} % 4 = 0 and ({{ year }} % 100 <> 0 or {{ year }} % 400 = 0) then 366 else 365 end
{% endmacro %}
-- Engines number weekdays and weeks in their own ways, so both are counted from a known Monday.
with days as (
    select
        {{ 'datekey' if hub == 'Date' else '"key"' }} as date_key,
        ((date_diff('day', cast('2001-01-01' as date), {{ 'datekey' if hub == 'Date' else '"key"' }}) % 7) + 7) % 7 + 1
            as weekday_no
    from {{ ref(hub) }}
),

parts as (
    select
        date_key, cast(weekday_no as int) as weekday_no,
        cast(extract(year from date_key) as int) as year_no, cast(extract(month from date_key) as int) as month_no,
        cast(extract(doy from date_key) + 4 - weekday_no as int) as thursday_no
    from days
),

-- A week belongs to the year of its Thursday.
weeks as (
    select
        parts.*,
        case when thursday_no < 1 then -1 when thursday_no > {{ days_in('year_no') }} then 1 else 0 end as years_on
    from parts
)

select
    date_key,
    year_no as calendar_year,
    cast(floor((month_no + 2) / 3.0) as int) as calendar_quarter,
    month_no as calendar_month,
    case month_no {% for name in months.split() %}when {{ loop.index }} then '{{ name }}' {% endfor %}end as month_name,
    cast(extract(day from date_key) as int) as day_of_month,
    cast(extract(doy from date_key) as int) as day_of_year,
    weekday_no as day_of_week,
    case weekday_no {% for name in days.split() %}when {{ loop.index }} then '{{ name }}' {% endfor %}end as day_name,
    weekday_no >= 6 as is_weekend,
    year_no + years_on as iso_year,
    cast(floor((
        case years_on when 0 then thursday_no when 1 then 1 else thursday_no + {{ days_in('(year_no - 1)') }} end + 6
    ) / 7.0) as int) as iso_week,
    -- A fiscal year is named for the calendar year in which it ends.
    year_no + case when {{ first_month }} > 1 and month_no >= {{ first_month }} then 1 else 0 end as fiscal_year,
    cast(floor((((month_no + 12 - {{ first_month }}) % 12) + 3) / 3.0) as int) as fiscal_quarter,
    ((month_no + 12 - {{ first_month }}) % 12) + 1 as fiscal_period
from weeks
