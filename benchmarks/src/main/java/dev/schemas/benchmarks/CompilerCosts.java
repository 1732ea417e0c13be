package dev.schemas.benchmarks;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Prints what 200 records add to a run of javac, and what a cell costs in a narrow record and in the widest one. */
public final class CompilerCosts {
    private static final int RECORDS = 200;
    private static final int RUNS = 4;
    private static final String CLASS_PATH = System.getProperty("java.class.path");
    private static final List<String> TYPES = List.of(
            "long",
            "long",
            "int",
            "double",
            "boolean",
            "String",
            "String",
            "Instant",
            "LocalDate",
            "UUID",
            "Optional<String>",
            "Optional<Integer>",
            "List<String>",
            "@Decimal(precision = 12, scale = 2) BigDecimal");
    private static final String HEAD = "package shop; import dev.schemas.annotation.*; import java.math.*;"
            + " import java.time.*; import java.util.*; @Schema public record ";

    private CompilerCosts() {}

    /** Takes {@code build}, {@code width}, or nothing for both. */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory(Files.createDirectories(Path.of("target")), "compiler-costs");
        if (!List.of(arguments).contains("width")) {
            build(folder);
        }
        if (!List.of(arguments).contains("build")) {
            width(folder, 10);
            width(folder, 254);
        }
    }

    private static void build(Path folder) throws IOException, InterruptedException {
        Random random = new Random(1);
        List<String> sources = new ArrayList<>();
        for (int i = 0; i < RECORDS; i++) {
            String components = joined(9, n -> TYPES.get(random.nextInt(TYPES.size())) + " fieldNo" + n);
            sources.add(write(folder, "Thing" + i, "(@Key long id, " + components + ") {}"));
        }
        double without = Double.MAX_VALUE;
        double with = Double.MAX_VALUE;
        for (int run = 0; run < RUNS; run++) {
            without = Math.min(without, javac(folder.resolve("plain" + run), folder.toString(), sources));
            with = Math.min(with, javac(folder.resolve("processed" + run), processorPath(), sources));
        }
        System.out.printf(
                Locale.ROOT,
                "%d records of 10 components: javac takes %.2f s without the processor and %.2f s with it, %.2f s more%n",
                RECORDS,
                without,
                with,
                with - without);
    }

    /** Half of the components are ints and half are text, since a long would take two of a constructor's 255 slots. */
    private static void width(Path folder, int width) throws IOException, InterruptedException {
        String source = write(folder, "Cells", """
                (%s) {
                  static Cells of(int row, String[] words) { return new Cells(%s); }
                  public static void main(String[] none) {
                    dev.schemas.benchmarks.CellCosts.print(CellsSchema.CELLS, Cells::of);
                  }
                }
                """.formatted(
                        joined(width, n -> (n % 2 == 0 ? "int c" : "String c") + n),
                        joined(width, n -> n % 2 == 0 ? "row + " + n : "words[(row + " + n + ") & 1023]")));
        Path classes = folder.resolve("width" + width);
        javac(classes, processorPath(), List.of(source));
        run("java", Stream.of("-Xms3g", "-Xmx3g", "-cp", classes + File.pathSeparator + CLASS_PATH, "shop.Cells"));
    }

    private static double javac(Path output, String processorPath, List<String> sources)
            throws IOException, InterruptedException {
        String classPath = sources.size() == 1 ? CLASS_PATH : processorPath();
        Stream<String> options = Stream.of("-d", output.toString(), "-cp", classPath, "-processorpath", processorPath);
        return run("javac", Stream.concat(options, sources.stream()));
    }

    /** Leaves out the peers' jars, which javac would open one by one. */
    private static String processorPath() {
        return Stream.of(CLASS_PATH.split(File.pathSeparator, -1))
                .filter(
                        entry -> entry.matches(
                                ".*(schemas-(annotations|core|processor)|javapoet|jackson-(core|databind|annotations)|fastdoubleparser|jspecify).*"))
                .collect(Collectors.joining(File.pathSeparator));
    }

    private static double run(String program, Stream<String> arguments) throws IOException, InterruptedException {
        String path = Path.of(System.getProperty("java.home"), "bin", program).toString();
        ProcessBuilder command =
                new ProcessBuilder(Stream.concat(Stream.of(path), arguments).toList()).inheritIO();
        long start = System.nanoTime();
        if (command.start().waitFor() != 0) {
            throw new IllegalStateException(program + " failed");
        }
        return (double) (System.nanoTime() - start) / 1e9;
    }

    private static String write(Path folder, String name, String rest) throws IOException {
        return Files.writeString(folder.resolve(name + ".java"), HEAD + name + rest)
                .toString();
    }

    private static String joined(int count, IntFunction<String> each) {
        return IntStream.range(0, count).mapToObj(each).collect(Collectors.joining(", "));
    }
}
