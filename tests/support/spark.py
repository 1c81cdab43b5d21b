"""Spark, set up for tests."""

# On a few rows, compiling code and re-planning each stage cost far more than they save.
SMALL_DATA = "&".join(
    [
        "spark.sql.codegen.wholeStage=false",
        "spark.sql.codegen.factoryMode=NO_CODEGEN",
        "spark.sql.adaptive.enabled=false",
        "spark.sql.autoBroadcastJoinThreshold=-1",
        "spark.sql.shuffle.partitions=1",
        "spark.default.parallelism=1",
        "spark.driver.extraJavaOptions=-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=256m "
        "-XX:+UseSerialGC",
    ]
)
