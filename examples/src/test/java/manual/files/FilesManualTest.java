package manual.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static manual.files.SaleSchema.SALE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.schemas.Flow;
import dev.schemas.annotation.Partition;
import dev.schemas.annotation.Schema;
import dev.schemas.csv.Csv;
import dev.schemas.dataset.Dataset;
import dev.schemas.file.Locations;
import dev.schemas.parquet.Parquet;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FilesManualTest {
    // snippet: partitioned record
    @Schema
    record Sale(
            long id, @Partition String country, @Partition LocalDate day) {}
    // end snippet

    private final List<Sale> rows =
            List.of(new Sale(1, "DE", LocalDate.of(2024, 5, 1)), new Sale(2, "FR", LocalDate.of(2024, 5, 2)));
    private final Flow<Sale> sales = Flow.of(SALE, rows);

    @TempDir
    Path folder;

    @Test
    void streamIsConvertedToAnother() throws IOException {
        InputStream in = new ByteArrayInputStream("id,country,day\n1,DE,2024-05-01\n".getBytes(UTF_8));
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        // snippet: streams
        Flow.read(Locations.of(in, "csv"), SALE).write(Locations.of(out, "jsonl.gz"));
        // end snippet
        assertThat(new GZIPInputStream(new ByteArrayInputStream(out.toByteArray())))
                .hasContent("{\"id\":1,\"country\":\"DE\",\"day\":\"2024-05-01\"}\n");
    }

    @Test
    void datasetIsWrittenByPartitionAndFiltered() {
        // snippet: dataset
        sales.write(Parquet.dataset(folder).replacePartitions());
        List<Sale> german =
                Flow.read(folder, SALE).filter(SALE.country.eq("DE")).toList();
        // end snippet
        assertThat(german).containsExactly(rows.get(0));
        assertThat(folder.resolve("country=DE/day=2024-05-01"))
                .isDirectoryContaining("glob:**/part-000000-000000-*.parquet");
    }

    @Test
    void datasetTakesAFormatsOptions() {
        // snippet: dataset options
        Dataset archive = Csv.file(folder).delimiter(';').asDataset().compressed("gz");
        sales.write(archive.partitionBy(SALE.day).append());
        // end snippet
        assertThat(Flow.read(archive, SALE).toList()).isEqualTo(rows);
        assertThat(folder.resolve("day=2024-05-02")).isDirectoryContaining("glob:**.csv.gz");
    }
}
