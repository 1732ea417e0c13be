package faults;

import static faults.SaleSchema.SALE;
import static faults.Subject.Effect.ADDS;
import static faults.Subject.Effect.ADDS_AS_IT_GOES;
import static faults.Subject.Effect.REPLACES;
import static faults.Subject.Effect.REPLACES_AS_IT_GOES;

import dev.schemas.Flow;
import dev.schemas.RejectFile;
import dev.schemas.buckets.Buckets;
import dev.schemas.dataset.Dataset;
import dev.schemas.file.FileSink;
import dev.schemas.hive.Hive;
import dev.schemas.io.Sink;
import dev.schemas.jdbc.Jdbc;
import dev.schemas.jdbc.JdbcTable;
import dev.schemas.mongodb.Mongo;
import faults.Subject.Effect;
import faults.Subject.Route;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;

/** Every sink. One that is added here meets every fault of {@link FaultsTest}. */
final class Subjects {
    static final List<Subject> ALL = List.of(
            file("CSV", Disk::new, "csv"),
            file("gzip", Disk::new, "csv.gz"),
            file("JSON", Disk::new, "json"),
            file("Parquet", Disk::new, "parquet"),
            file("Avro", Disk::new, "avro"),
            file("Excel", Disk::new, "xlsx"),
            file("XML", Disk::new, "xml"),
            file("RecordWriter", Disk::new, "parquet").by(Route.WRITER),
            dataset("dataset, new partitions", Disk::new, ADDS, set -> set),
            dataset("dataset, append", Disk::new, ADDS, Dataset::append),
            dataset("dataset, replacePartitions", Disk::new, REPLACES, Dataset::replacePartitions),
            dataset("dataset, replace", Disk::new, REPLACES, Dataset::replace),
            dataset(
                    "dataset, one open file",
                    Disk::new,
                    REPLACES,
                    set -> set.replace().maxOpenFiles(1)),
            new Subject(
                    "buckets",
                    Disk::new,
                    at -> Buckets.sink(at + "/sales", 4).replace(),
                    at -> Buckets.open(at + "/sales").rows().as(SALE),
                    REPLACES,
                    Route.JOB),
            new Subject(
                    "reject file",
                    Disk::new,
                    at -> FileSink.of(at + "/rejects.csv"),
                    at -> Flow.read(RejectFile.of(at + "/rejects.csv"), SALE),
                    Effect.RECORDS_THE_RUN,
                    Route.REJECTS),
            table("H2", folder -> new Embedded(folder, "jdbc:h2:"), REPLACES, JdbcTable::replace),
            table("SQLite", folder -> new Embedded(folder, "jdbc:sqlite:"), REPLACES, JdbcTable::replace),
            table("DuckDB", folder -> new Embedded(folder, "jdbc:duckdb:"), REPLACES, JdbcTable::replace),
            table("PostgreSQL, replace", SqlServer.Postgres::new, REPLACES, JdbcTable::replace),
            table("PostgreSQL, upsert", SqlServer.Postgres::new, REPLACES, JdbcTable::upsert),
            table("MariaDB", SqlServer.MariaDb::new, REPLACES, JdbcTable::replace),
            new Subject(
                    "Hive",
                    SqlServer.Hive::new,
                    at -> Hive.table(at, "sales").partitionBy("shop").replacePartitions(),
                    at -> Flow.read(Hive.table(at, "sales").throughServer(), SALE),
                    REPLACES,
                    Route.JOB),
            file("S3 file", S3::new, "csv"),
            dataset("S3 dataset", S3::new, REPLACES, Dataset::replace),
            file("HDFS file", Hdfs::new, "csv"),
            dataset("HDFS dataset", Hdfs::new, REPLACES, Dataset::replace),
            collection("MongoDB, replace", REPLACES, Mongo::replace),
            collection("MongoDB, upsert", REPLACES_AS_IT_GOES, Mongo::upsert),
            collection("MongoDB, append", ADDS_AS_IT_GOES, Mongo::append));

    private Subjects() {}

    private static Subject file(String name, Function<Path, Store> store, String extension) {
        String file = "/sales." + extension;
        return new Subject(
                name, store, at -> FileSink.of(at + file), at -> Flow.read(at + file, SALE), REPLACES, Route.JOB);
    }

    private static Subject dataset(
            String name, Function<Path, Store> store, Effect effect, Function<Dataset, Sink> mode) {
        return new Subject(
                name,
                store,
                at -> mode.apply(Dataset.of(at + "/sales", "parquet").partitionBy("shop")),
                at -> Flow.read(at + "/sales", SALE),
                effect,
                Route.JOB);
    }

    private static Subject table(
            String name, Function<Path, Store> store, Effect effect, Function<JdbcTable, Sink> mode) {
        return new Subject(
                name,
                store,
                at -> mode.apply(Jdbc.table(at, "sales")),
                at -> Flow.read(Jdbc.table(at, "sales"), SALE),
                effect,
                Route.JOB);
    }

    private static Subject collection(String name, Effect effect, Function<Mongo, Sink> mode) {
        return new Subject(
                name,
                MongoDb::new,
                at -> mode.apply(Mongo.collection(at, "sales")),
                at -> Flow.read(Mongo.collection(at, "sales"), SALE),
                effect,
                Route.JOB);
    }
}
