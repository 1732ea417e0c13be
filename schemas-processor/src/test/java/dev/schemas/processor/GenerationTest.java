package dev.schemas.processor;

import static dev.schemas.processor.Compiling.compile;
import static dev.schemas.processor.Compiling.messages;
import static dev.schemas.processor.Compiling.resource;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.testing.compile.Compilation;
import com.google.testing.compile.Compiler;
import dev.schemas.document.SchemaDocument;
import dev.schemas.type.RowType;
import dev.schemas.type.TableSchema;
import dev.schemas.type.Trait;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import org.junit.jupiter.api.Test;

class GenerationTest {
    @Test
    void withoutTargetsEachDialectThatCanHoldTheRecordGetsItsFile() {
        Compilation compilation = compile("@Schema record Span(@Precision(9) LocalDateTime at) {}");
        assertThat(resource(compilation, "Span", "h2.sql").orElseThrow()).contains("TIMESTAMP(9)");
        assertThat(resource(compilation, "Span", "postgresql.sql")).isEmpty();
    }

    @Test
    void namedTargetsAloneGetFiles() {
        Compilation compilation = compile("@Schema(targets = \"H2\") record A(int id) {}");
        assertThat(resource(compilation, "A", "h2.sql")).isPresent();
        assertThat(resource(compilation, "A", "hive.sql")).isEmpty();
    }

    @Test
    void namingPolicySpellsTableAndColumnsButNotExplicitNames() {
        Map.of(
                        "SNAKE_CASE", List.of("flight_id", "in_air_time"),
                        "UPPER_SNAKE_CASE", List.of("FLIGHT_ID", "IN_AIR_TIME"),
                        "KEBAB_CASE", List.of("flight-id", "in-air-time"),
                        "PASCAL_CASE", List.of("FlightId", "InAirTime"),
                        "AS_DECLARED", List.of("FlightId", "inAirTime"))
                .forEach((naming, names) -> {
                    TableSchema table = table(
                            compile("@Schema(naming = Naming." + naming
                                    + ") record FlightId(int inAirTime, @Column(\"x Y\") int b) {}"),
                            "FlightId");
                    assertThat(table.name()).isEqualTo(names.get(0));
                    assertThat(table.rowType().columns()).containsExactly(names.get(1), "x Y");
                });
    }

    @Test
    void javadocBecomesPlainComments() {
        RowType row = table(compile("""
                /**
                 * A thing.
                 *
                 * @param a the {@code List<T>} of {@link String}s, <b>never</b>
                 *     more &lt; 3, see {@link Object#toString() this}
                 * @param ab ask a@b.example
                 * @since 1
                 */
                @Schema record A(int a, int ab, int c, int d) {
                    /** From the accessor. */
                    public int c() { return c; }
                }
                """), "A").rowType();
        assertThat(row.fields())
                .map(field -> field.trait(Trait.Comment.class)
                        .map(Trait.Comment::text)
                        .orElse(null))
                .containsExactly(
                        "the List<T> of Strings, never more < 3, see this",
                        "ask a@b.example",
                        "From the accessor.",
                        null);
    }

    @Test
    void generatedClassIsAsVisibleAsItsRecord() throws IOException {
        Compilation compilation = compile("""
                public class Shop { @Schema public record Open(int id) {} }
                class Hidden { @Schema public record Closed(int id) {} }
                """);
        assertThat(source(compilation, "OpenSchema")).contains("\npublic final class OpenSchema");
        assertThat(source(compilation, "ClosedSchema")).contains("\nfinal class ClosedSchema");
    }

    @Test
    void typeThatAnotherProcessorWritesIsWaitedFor() {
        Compilation compilation = Compiler.javac()
                .withProcessors(new WritesLate(), new SchemaProcessor())
                .compile(Compiling.file("Shop", "@Schema record A(Optional<Late> late) {} @Schema record B(A a) {}"));
        assertThat(messages(compilation)).isEmpty();
        assertThat(resource(compilation, "B", "schema.json").orElseThrow()).contains("\"arrived\"");
    }

    @Test
    void outputIsTheSameBytesUnderAnyLocale() {
        String source = """
                enum Kind { IDLE, BUSY }
                /** @param indexId größe */
                @Schema record ItemInfo(@Key long indexId, @Min(1234.5) double price, @Default("IDLE") Kind kind,
                    @Decimal(precision = 12, scale = 2, rounding = RoundingMode.CEILING) BigDecimal total, Instant at,
                    @Length(max = 1000) String title) {}
                """;
        Map<String, String> english = outputs(source, Locale.US);
        assertThat(english).hasSizeGreaterThan(10);
        assertThat(outputs(source, Locale.forLanguageTag("tr-TR"))).isEqualTo(english);
        assertThat(outputs(source, Locale.forLanguageTag("ar-EG-u-nu-arab"))).isEqualTo(english);
    }

    private static Map<String, String> outputs(String source, Locale locale) {
        Locale before = Locale.getDefault();
        Locale.setDefault(locale);
        try {
            return compile(source).generatedFiles().stream()
                    .collect(Collectors.toMap(
                            file -> file.getName(), file -> HexFormat.of().formatHex(Compiling.bytes(file))));
        } finally {
            Locale.setDefault(before);
        }
    }

    private static TableSchema table(Compilation compilation, String record) {
        assertThat(messages(compilation)).isEmpty();
        return SchemaDocument.read(resource(compilation, record, "schema.json").orElseThrow());
    }

    private static String source(Compilation compilation, String name) throws IOException {
        return compilation
                .generatedSourceFile("shop." + name)
                .orElseThrow()
                .getCharContent(true)
                .toString();
    }

    @SupportedAnnotationTypes("*")
    private static final class WritesLate extends AbstractProcessor {
        private boolean written;

        @Override
        public SourceVersion getSupportedSourceVersion() {
            return SourceVersion.latestSupported();
        }

        @Override
        public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
            if (!written) {
                written = true;
                try (Writer out =
                        processingEnv.getFiler().createSourceFile("shop.Late").openWriter()) {
                    out.write("package shop; @dev.schemas.annotation.Schema record Late(int arrived) {}");
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
            return false;
        }
    }
}
