package builds;

import static org.assertj.core.api.Assertions.assertThat;

import dev.schemas.ddl.Dialect;
import dev.schemas.document.SchemaDocument;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.eclipse.jdt.core.compiler.batch.BatchCompiler;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CompilersTest {
    /** Names that generated code uses itself, and text that could end a literal or a comment. */
    private static final String AWKWARD = """
            package odd;
            import dev.schemas.annotation.*;
            import static odd.AwkwardSchema.AWKWARD;
            /** Ends a comment *&#47; &#92;u002a/ $L {@code <b> @x} */
            @Schema record Awkward(int builder, int schema, int table, int codec, int field, int build, int draft, int value, int values,
                int row, int in, int out, int e, int record, int records, int $x, int größe, int Mappings, int Trait, @Column("c") int Codec, int literals,
                @RenamedFrom("was") int List, String equals, List list2, Builder nested, java.util.List<Paths> paths, Component node,
                @Column("a\\"b\\\\u0022 $S") @Default("\\"); \\\\ \\n é😀 */") java.lang.String text) {
              public static void main(java.lang.String[] none) {
                var made = AWKWARD.rowType().named("text");
                System.out.print(made.column() + made.trait(dev.schemas.type.Trait.Default.class).get().literal() + AWKWARD.paths.id);
              }
            }
            @Schema record String(int id) {}
            @Schema record List(int id) {}
            @Schema record Builder(int id) {}
            @Schema record Paths(int id) {}
            @Schema record Component(int id) {}
            @Schema record Object(int id) {}
            """;

    private static final Path JAVAC = Path.of(System.getProperty("java.home"), "bin", "javac");

    @TempDir
    Path root;

    @Test
    void everyShapeCompilesWithoutAWarning() throws IOException {
        String output = shapes().javac("-Xlint:all,-processing", "-Xdoclint:all,-missing", "-Werror")
                .succeeds()
                .output();
        assertThat(output).isEmpty();
    }

    @Test
    void everyShapeCompilesOnJdk25AndPipelinesAreCheckedThere() throws Exception {
        Path javac = Project.program("JDK25_HOME", "javac");
        Project project = shapes();
        Shop.with(root, Shop.WRONG);
        assertThat(project.run(javac, project.arguments("-Xlint:all,-processing"))
                        .fails()
                        .output())
                .contains("Jobs.java:4: error: [SCH503]")
                .containsOnlyOnce("error:")
                .doesNotContain("warning");
        assertThat(Files.readString(project.classes().resolve("shapes/AddressSchema.java")))
                .contains("Address\", false,");
        assertThat(Files.readString(project.classes().resolve("shapes/LineSchema.java")))
                .contains("Line\", true,");
    }

    @Test
    void ecjGivesTheSameSchemasAndSaysThatItCannotCheckPipelines() throws Exception {
        Project project = shapes();
        Shop.with(root, Shop.GOOD);
        List<String> arguments = new ArrayList<>(List.of(
                "-cp",
                Project.path(Project.PROCESSOR, Project.location(BatchCompiler.class)),
                "org.eclipse.jdt.internal.compiler.batch.Main"));
        arguments.addAll(project.arguments(
                "-17", "-s", Files.createDirectories(root.resolve("generated")).toString()));
        assertThat(project.run(Path.of(System.getProperty("java.home"), "bin", "java"), arguments)
                        .succeeds()
                        .output())
                .contains("[SCH506] this pipeline was not checked, since this compiler is not javac");
        for (String record : List.of("Boxes", "Scalars", "Containers", "Basket", "Defaults", "Fitted", "Bean")) {
            String document = "META-INF/schemas/shapes.Shapes." + record + "/schema.json";
            assertThat(Files.readString(project.classes().resolve(document)))
                    .isEqualTo(Files.readString(Path.of("target/test-classes", document)));
        }
    }

    @Test
    void modularProjectCompilesCleanlyAndItsPipelinesAreChecked() throws IOException {
        Project project = Shop.with(root, Shop.GOOD).source("module-info.java", """
                @SuppressWarnings({"requires-automatic", "requires-transitive-automatic"})
                module shop { requires dev.schemas; exports shop; }
                """);
        String[] options = {
            "-cp", root.toString(), "--module-path", Project.path(Project.LIBRARY), "-Xlint:all,-exports", "-Werror"
        };
        assertThat(project.javac(options).succeeds().output()).isEmpty();
        assertThat(project.source("shop/Jobs.java", Shop.WRONG)
                        .javac(Arrays.copyOf(options, 4))
                        .fails()
                        .output())
                .contains("Jobs.java:4: error: [SCH503]");
    }

    @Test
    void awkwardNamesAndTextStayWhatTheyAre() throws Exception {
        Project project = new Project(root).source("odd/Awkward.java", AWKWARD);
        project.javac().succeeds();
        assertThat(project.java("odd.Awkward")).isEqualTo("a\"b\\u0022 $S\"); \\ \n é😀 */Awkward.paths.id");
    }

    @Test
    void recordFromAJarKeepsItsNullness() throws Exception {
        String line =
                "package lib; @dev.schemas.annotation.Schema public record Line(java.util.List<@org.jspecify.annotations.Nullable String> tags) {}";
        Project library = new Project(root.resolve("library")).source("lib/Line.java", line);
        library.javac().succeeds();
        Path jar = root.resolve("library.jar");
        Project.tool("jar", "-cf", jar.toString(), "-C", library.classes().toString(), "lib")
                .succeeds();
        Project user = new Project(root.resolve("user")).source("app/Cart.java", """
                package app;
                @dev.schemas.annotation.Schema record Cart(
                    java.util.List<lib.Line> lines) {
                  public static void main(String[] none) { System.out.print(CartSchema.CART.lines.tags + " " + CartSchema.CART.rowType()); }
                }
                """);
        user.javac("-cp", Project.path(Project.LIBRARY, jar)).succeeds();
        assertThat(user.java("app.Cart", jar)).isEqualTo("Cart.lines.tags {lines: List<{tags: List<String?>}>}");
        String document = Files.readString(user.classes().resolve("META-INF/schemas/app.Cart/schema.json"));
        assertThat(SchemaDocument.read(document).rowType()).hasToString("{lines: List<{tags: List<String?>}>}");

        Project unprocessed = new Project(root.resolve("unprocessed")).source("lib/Line.java", line);
        unprocessed
                .run(JAVAC, unprocessed.arguments("-processorpath", root.toString()))
                .succeeds();
        assertThat(user.javac("-cp", Project.path(Project.LIBRARY, unprocessed.classes()))
                        .fails()
                        .output())
                .contains(
                        "Cart.java:3: error: [SCH203] Line was compiled without this processor, or by another release of it; compile it again");
    }

    @Test
    void pathsLeadThroughRecordsOfAnotherPackageAndSkipWhatIsHiddenThere() throws Exception {
        Project project = new Project(root).source("lib/Line.java", """
                        package lib;
                        import dev.schemas.annotation.Schema;
                        @Schema public record Line(Hidden hidden, Unit unit, java.util.List<Tag> tags) {
                          enum Hidden { A }
                          public enum Unit { BOX }
                          @Schema public record Tag(String name, Unit unit) {}
                        }
                        """).source("app/Cart.java", """
                        package app;
                        import static app.CartSchema.CART;
                        @dev.schemas.annotation.Schema record Cart(lib.Line first, lib.Line last, Line other) {
                          @dev.schemas.annotation.Schema record Line(int unit) {}
                          public static void main(String[] none) {
                            System.out.print(CART.first.tags.unit.eq(lib.Line.Unit.BOX) + " " + CART.last.unit + " " + CART.other.unit);
                          }
                        }
                        """);
        project.javac().succeeds();
        assertThat(project.java("app.Cart")).contains("Cart.first.tags.unit", "BOX", "Cart.last.unit Cart.other.unit");
    }

    @Test
    void buildWithoutTheProcessorIsToldSo() throws Exception {
        Project project = Shop.with(root, Shop.GOOD);
        List<String> arguments = new ArrayList<>(project.arguments());
        int option = arguments.indexOf("-processorpath");
        arguments.subList(option, option + 2).clear();
        assertThat(project.run(JAVAC, arguments).fails().output())
                .containsOnlyOnce("error: [SCH100] CustomerSchema is not generated")
                .contains("annotationProcessorPaths");

        // Sources that were generated in an earlier step need no processor.
        project.javac("-proc:only", "-s", root.resolve("src").toString()).succeeds();
        project.javac("-proc:none").succeeds();
    }

    @Test
    void dialectOnTheProcessorPathGetsItsFileAndItsFailureIsAnError() throws Exception {
        Project dialect = new Project(root.resolve("dialect")).source("own/Own.java", """
                package own;
                import dev.schemas.type.TableSchema;
                import java.util.List;
                public class Own implements dev.schemas.ddl.Dialect {
                  public String name() { return "own"; }
                  public List<dev.schemas.ddl.Problem> problems(TableSchema table) { return List.of(); }
                  public List<String> create(TableSchema table) { return List.of("MAKE " + table.rowType().columns().get(1)); }
                }
                """);
        dialect.write("classes/META-INF/services/" + Dialect.class.getName(), "own.Own")
                .javac()
                .succeeds();
        String[] options = {"-processorpath", Project.path(Project.PROCESSOR, dialect.classes())};
        Project user = new Project(root.resolve("user"))
                .source("A.java", "@dev.schemas.annotation.Schema(targets = \"own\") record A(int a, int b) {}");
        // In this JVM, the processor would come from the test's own class path.
        user.run(JAVAC, user.arguments(options)).succeeds();
        assertThat(user.classes().resolve("META-INF/schemas/A/own.sql")).hasContent("MAKE b;");
        user.source("A.java", "@dev.schemas.annotation.Schema record A(int a) {}");
        assertThat(user.run(JAVAC, user.arguments(options)).fails().output())
                .contains("A.java:1: error: [SCH303] the dialect own failed: java.lang.", "IndexOutOfBoundsException");
    }

    @Test
    void outputThatCannotBeWrittenIsAnErrorNotACrash() throws IOException {
        Project project = new Project(root)
                .source("A.java", "@dev.schemas.annotation.Schema record A(int a) {}")
                .write("classes/META-INF", "a file");
        assertThat(project.javac().fails().output())
                .contains("A.java:1: error: [SCH902] the processor failed on A: java.");
    }

    @Test
    void widestRecordWorksAndEachLoopIsSmallEnoughForTheJit() throws Exception {
        String components = IntStream.range(0, 254)
                .mapToObj(i -> List.of(
                                        "@Default(\"1\") @Min(0) @Max(9) int",
                                        "@Default(\"x\") @Length(max = 9) String",
                                        "@Default(\"true\") boolean")
                                .get(i % 3)
                        + " c" + i)
                .collect(Collectors.joining(", "));
        Project project = new Project(root).source("Wide.java", """
                import dev.schemas.annotation.*;
                @Schema record Wide(%s) {
                  public static void main(String[] none) {
                    Wide wide = WideSchema.WIDE.builder().c253("last").build();
                    System.out.print(dev.schemas.Flow.ofOne(WideSchema.WIDE, wide).set(WideSchema.WIDE.c0, 2).single().equals(WideSchema.WIDE.toBuilder(wide).c0(2).build()));
                  }
                }
                """.formatted(components));
        project.javac().succeeds();
        assertThat(project.java("Wide")).isEqualTo("true");
        String code = Project.tool(
                        "javap",
                        "-c",
                        "-p",
                        project.classes().resolve("WideSchema$Codec.class").toString())
                .succeeds()
                .output();
        int longest = Pattern.compile("(?m)^ +(\\d+): ")
                .matcher(code)
                .results()
                .mapToInt(found -> Integer.parseInt(found.group(1)))
                .max()
                .orElseThrow();
        assertThat(longest).isBetween(1000, 7990);
    }

    private Project shapes() throws IOException {
        return new Project(root)
                .source("shapes/Shapes.java", Files.readString(Path.of("src/test/java/shapes/Shapes.java")));
    }
}
