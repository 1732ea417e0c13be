package builds;

import static org.assertj.core.api.Assertions.assertThat;

import dev.schemas.document.SchemaDocument;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BuildToolsTest {
    private static final String SHORT_LIVED = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC";
    private static final String ERROR = "[SCH503] filter: no field \"contry\"";

    @TempDir
    Path root;

    @Test
    void mavenFailsOnEachBuildUntilThePipelineIsMended() throws Exception {
        String dependencies = IntStream.range(0, Project.LIBRARY.size())
                .mapToObj(i -> "<dependency><groupId>lib</groupId><artifactId>a" + i
                        + "</artifactId><version>1</version><scope>system</scope><systemPath>" + Project.LIBRARY.get(i)
                        + "</systemPath></dependency>")
                .collect(Collectors.joining());
        Project project = Shop.with(root, Shop.WRONG)
                .write(".mvn/jvm.config", SHORT_LIVED)
                .write("pom.xml", """
                <project>
                  <modelVersion>4.0.0</modelVersion>
                  <groupId>shop</groupId><artifactId>shop</artifactId><version>1</version>
                  <properties><maven.compiler.release>17</maven.compiler.release></properties>
                  <dependencies>%s</dependencies>
                  <build><plugins><plugin>
                    <artifactId>maven-compiler-plugin</artifactId><version>%s</version>
                    <configuration><compilerArgs><arg>-processorpath</arg><arg>%s</arg></compilerArgs></configuration>
                  </plugin></plugins></build>
                </project>
                """.formatted(
                        dependencies, System.getProperty("compiler.plugin.version"), Project.path(Project.PROCESSOR)));
        Path maven = Path.of(System.getProperty("maven.home"), "bin", "mvn");
        List<String> compile = List.of(
                "-B",
                "--offline",
                "-Dmaven.repo.local=" + System.getProperty("maven.repository"),
                "org.apache.maven.plugins:maven-compiler-plugin:compile");
        for (int build = 0; build < 2; build++) {
            assertThat(project.run(maven, compile).fails().output()).contains("Jobs.java:[4,", ERROR);
        }
        project.source("shop/Jobs.java", Shop.GOOD).run(maven, compile).succeeds();
    }

    @Test
    void gradleCompilesIncrementallyAndChecksPipelines() throws Exception {
        Path gradle = Project.program("GRADLE_HOME", "gradle");
        Project project = Shop.with(root, Shop.GOOD)
                .source("shop/Line.java", "package shop; @dev.schemas.annotation.Schema record Line(int a) {}")
                .source("shop/Cart.java", "package shop; @dev.schemas.annotation.Schema record Cart(Line line) {}")
                .write("settings.gradle", "")
                .write("gradle.properties", "org.gradle.jvmargs=" + SHORT_LIVED)
                .write("build.gradle", """
                        plugins { id 'java' }
                        dependencies {
                          implementation files('%s'.split(File.pathSeparator))
                          annotationProcessor files('%s'.split(File.pathSeparator))
                        }
                        compileJava.options.compilerArgs += ['-Xlint:all', '-Werror']
                        """.formatted(Project.path(Project.LIBRARY), Project.path(Project.PROCESSOR)));
        List<String> compile = List.of(
                "--offline",
                "--no-daemon",
                "--gradle-user-home",
                root.resolve("home").toString(),
                "compileJava");
        Path classes = root.resolve("build/classes/java/main");
        project.run(gradle, compile).succeeds();
        FileTime untouched = Files.getLastModifiedTime(classes.resolve("shop/LineSchema.class"));

        project.source(
                        "shop/Cart.java",
                        "package shop; @dev.schemas.annotation.Schema record Cart(Line line, int b) {}")
                .run(gradle, compile)
                .succeeds();
        assertThat(Files.getLastModifiedTime(classes.resolve("shop/LineSchema.class")))
                .isEqualTo(untouched);
        assertThat(SchemaDocument.read(Files.readString(classes.resolve("META-INF/schemas/shop.Cart/schema.json")))
                        .rowType())
                .hasToString("{line: {a: int}, b: int}");

        // Only the record changes, and yet the pipeline that names its column must fail.
        project.source("shop/Order.java", Shop.ORDER.replace("country", "county"));
        for (int build = 0; build < 2; build++) {
            assertThat(project.run(gradle, compile).fails().output())
                    .contains("Jobs.java:4: error: [SCH503] filter: no field \"country\"");
        }
    }
}
