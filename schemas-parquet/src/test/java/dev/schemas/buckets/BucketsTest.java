package dev.schemas.buckets;

import static dev.schemas.buckets.VisitSchema.VISIT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.schemas.Exprs;
import dev.schemas.Flow;
import dev.schemas.RecordWriter;
import dev.schemas.Row;
import dev.schemas.annotation.Key;
import dev.schemas.annotation.Partition;
import dev.schemas.annotation.Schema;
import dev.schemas.error.SchemasException;
import dev.schemas.error.ValidationException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BucketsTest {
    enum Channel {
        WEB,
        SHOP
    }

    @Schema
    record Visit(
            @Key long id, UUID visitorId, @Partition Channel channel, List<String> tags, Optional<Instant> leftAt) {}

    private final List<Visit> visits = LongStream.range(0, 40)
            .mapToObj(id -> new Visit(
                    id,
                    new UUID(1, id % 9),
                    Channel.values()[(int) id % 2],
                    List.of("tag " + id),
                    id % 3 == 0 ? Optional.empty() : Optional.of(Instant.ofEpochSecond(id))))
            .toList();

    @TempDir
    Path folder;

    @Test
    void recordsComeBackWholeFromBucketsAndFromTheirJoin() {
        Flow.of(VISIT, visits).write(Buckets.sink(folder.toString(), 4).by("visitorId"));
        Buckets buckets = Buckets.open(folder.toString());
        assertThat(buckets.keys()).containsExactly("visitor_id");
        assertThat(buckets.rows().as(VISIT).toList()).containsExactlyInAnyOrderElementsOf(visits);

        Flow<Row> joined = BucketJoin.create().with(buckets).with(buckets).rows(BucketJoin.Kind.LEFT);
        assertThat(joined.filter(Exprs.col("id").eq(Exprs.col("id_1")))
                        .as(VISIT)
                        .toList())
                .containsExactlyInAnyOrderElementsOf(visits);
    }

    @Test
    void secondWriterIsRefusedAndAnUncommittedOneLeavesNothing() {
        BucketSink sink = Buckets.sink(folder + "/visits", 4);
        try (RecordWriter<Visit> writer = Flow.writer(sink, VISIT)) {
            writer.write(visits.get(0));
            assertThatThrownBy(() -> Flow.of(VISIT, visits).write(sink)).hasMessageContaining("another job");
        }
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void credentialsInALocationAreNotRepeated() {
        String location = "https://ada:s3cret@localhost/visits";
        assertThatThrownBy(() -> Buckets.open(location)).hasMessageNotContaining("s3cret");
        assertThat(Buckets.sink(location, 4).name()).isEqualTo("https://localhost/visits");
    }

    @Test
    void nestedKeyIsRefusedBeforeAnythingIsWritten() {
        assertThatThrownBy(() -> Flow.of(VISIT, visits)
                        .write(Buckets.sink(folder + "/visits", 4).by("tags")))
                .isInstanceOf(ValidationException.class)
                .hasMessageContaining("\"tags\" cannot be a key");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void bucketsThatWereReplacedSinceTheyWereOpenedFailToRead() {
        Flow.of(VISIT, visits).write(Buckets.sink(folder.toString(), 4));
        Buckets old = Buckets.open(folder.toString());
        Flow.of(VISIT, visits)
                .write(Buckets.sink(folder.toString(), 4).by("channel").replace());
        assertThatThrownBy(() -> old.rows().count())
                .isInstanceOf(SchemasException.class)
                .hasMessageContaining("part-");
    }
}
