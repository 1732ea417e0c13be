package manual.buckets;

import static org.assertj.core.api.Assertions.assertThat;

import dev.schemas.Flow;
import dev.schemas.Row;
import dev.schemas.buckets.BucketJoin;
import dev.schemas.buckets.Buckets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BucketsManualTest {
    @TempDir
    Path folder;

    @Test
    void foldersAreWrittenOnceAndJoinedByBucket() throws IOException {
        Files.writeString(folder.resolve("orders.csv"), "id,customer_id\n1,7\n2,8\n");
        Files.writeString(folder.resolve("customers.jsonl"), "{\"id\":7,\"segment\":\"retail\"}\n");
        // snippet: buckets
        Flow.read(folder + "/orders.csv")
                .write(Buckets.sink(folder + "/orders", 64).by("customer_id"));
        Flow.read(folder + "/customers.jsonl")
                .write(Buckets.sink(folder + "/customers", 64).by("id"));

        Flow<Row> joined = BucketJoin.create()
                .with(Buckets.open(folder + "/orders"))
                .with(Buckets.open(folder + "/customers"))
                .rows(BucketJoin.Kind.LEFT);
        // end snippet
        assertThat(joined.sortBy("id").toList())
                .extracting(Row::toJson)
                .containsExactly(
                        "{\"id\":1,\"customer_id\":7,\"id_1\":7,\"segment\":\"retail\"}",
                        "{\"id\":2,\"customer_id\":8,\"id_1\":null,\"segment\":null}");
    }
}
