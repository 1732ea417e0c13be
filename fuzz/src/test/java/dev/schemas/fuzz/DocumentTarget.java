package dev.schemas.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.schemas.bind.Binding;
import dev.schemas.ddl.Dialect;
import dev.schemas.ddl.Dialects;
import dev.schemas.document.SchemaDocument;
import dev.schemas.error.ValidationException;
import dev.schemas.io.ScanRequest;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.type.TableSchema;
import dev.schemas.type.Trait;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** A schema document. One that is accepted must read back, bind, and give DDL or a refusal in every dialect. */
final class DocumentTarget implements Target {
    private static final Pattern INDENT = Pattern.compile("\\n *");

    private static final Pattern ENTRY = Pattern.compile("\"\\w+\": (\"[^\"]*\"|[\\w.]+|\\[[^{\\]]*]|\\{[^{}]*})");

    private final List<Dialect> dialects = Dialects.all();

    @Override
    public List<byte[]> seeds() {
        RowType all = Samples.rowType(Samples.ALL);
        List<Field> fields = new ArrayList<>(all.fields());
        fields.add(all.named("id").withNullable(false).with(new Trait.Key()).withColumn("key"));
        fields.add(all.named("count").with(new Trait.Default("1")).with(new Trait.Min(BigDecimal.ONE)));
        fields.add(all.named("price").with(new Trait.Max(BigDecimal.TEN)).with(new Trait.Rounding(RoundingMode.UP)));
        fields.add(all.named("name").with(new Trait.Length(1, 9)).with(new Trait.Matches("[a-z]+\\d{2}")));
        fields.add(all.named("name")
                .with(new Trait.NotEmpty())
                .with(new Trait.Unique())
                .with(new Trait.Sensitive()));
        fields.add(all.named("day").with(new Trait.Format("dd.MM.yyyy")).with(new Trait.Partition()));
        fields.add(all.named("at").with(new Trait.Truncate()).with(new Trait.Default("2024-01-01T00:00:00Z")));
        fields.add(all.named("size").with(new Trait.Comment("it's")).with(new Trait.RenamedFrom(List.of("old"))));
        fields.add(all.named("tags").with(new Trait.Default("[]")).withOwner("shop.Order"));
        fields.add(Field.required(
                "payment",
                RowType.of(Field.optional("card", RowType.of(all.field(0))).with(new Trait.Case()))));
        return fields.stream()
                .map(field -> SchemaDocument.write(new TableSchema("t", RowType.of(field))))
                .map(document -> INDENT.matcher(document).replaceAll("").getBytes(UTF_8))
                .toList();
    }

    /** Returns each key and value of the seeds, with the comma before it. */
    @Override
    public List<String> words() {
        return seeds().stream()
                .flatMap(seed -> ENTRY.matcher(new String(seed, UTF_8)).results())
                .map(entry -> "," + entry.group())
                .distinct()
                .toList();
    }

    @Override
    public void parse(byte[] input) {
        TableSchema table = SchemaDocument.read(new String(input, UTF_8));
        String written = SchemaDocument.write(table);
        try {
            if (!SchemaDocument.write(SchemaDocument.read(written)).equals(written)) {
                throw new AssertionError("the document changes when it is read again: " + written);
            }
        } catch (ValidationException e) {
            throw new AssertionError("the document that was written is refused: " + written, e);
        }
        for (Dialect dialect : dialects) {
            try {
                dialect.create(table);
            } catch (ValidationException refusal) {
                Verdict.checkCauses(refusal);
            }
        }
        Binding.of("input", table.rowType(), ScanRequest.all(table.rowType()));
    }
}
