package dev.schemas.benchmarks;

import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SequenceWriter;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** jackson-databind on records, as JSON lines. */
final class JacksonPeer {
    private static final ObjectMapper MAPPER = new ObjectMapper()
            .registerModule(new JavaTimeModule())
            .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS, SerializationFeature.FLUSH_AFTER_WRITE_VALUE);

    private JacksonPeer() {}

    static void read(Path file, Consumer<Order> action) throws IOException {
        try (MappingIterator<Order> in = MAPPER.readerFor(Order.class).readValues(file.toFile())) {
            in.forEachRemaining(action);
        }
    }

    static void write(List<Order> orders, Path file) throws IOException {
        try (SequenceWriter out =
                MAPPER.writerFor(Order.class).withRootValueSeparator("\n").writeValues(file.toFile())) {
            out.writeAll(orders);
        }
    }
}
