package architecture;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

/** Holds the directions that ARCHITECTURE.md describes. */
class LayersTest {
    private static final JavaClasses ALL = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.schemas");
    private static final String[] FORMATS = {
        "dev.schemas.csv..", "dev.schemas.json..", "dev.schemas.jdbc..", "dev.schemas.parquet..", "dev.schemas.avro.."
    };

    @Test
    void formatsNeverSeeFlowsOrTheEngine() {
        noClasses()
                .that()
                .resideInAnyPackage(FORMATS)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("dev.schemas", "dev.schemas.internal..")
                .check(ALL);
    }

    @Test
    void theEngineKnowsNoFormatAndNoStep() {
        noClasses()
                .that()
                .resideInAnyPackage("dev.schemas.internal.engine", "dev.schemas.internal.plan")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(FORMATS)
                .check(ALL);
        noClasses()
                .that()
                .resideInAPackage("dev.schemas.internal.engine")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("dev.schemas.internal.plan", "dev.schemas.internal.term")
                .check(ALL);
    }

    @Test
    void noPackagesDependOnEachOtherInACircle() {
        slices().matching("dev.schemas.(*)..").should().beFreeOfCycles().check(ALL);
        slices().matching("dev.schemas.internal.(*)..")
                .should()
                .beFreeOfCycles()
                .check(ALL);
    }

    @Test
    void onlyTheEngineStartsThreads() {
        noClasses()
                .that()
                .resideOutsideOfPackages("dev.schemas.internal.engine", "dev.schemas.processor..")
                .and()
                .doNotHaveSimpleName("DurableOutput")
                .should()
                .callMethod(Thread.class, "start")
                .orShould()
                .dependOnClassesThat()
                .haveNameMatching("java.util.concurrent.(Executors|ForkJoinPool|CompletableFuture)")
                .check(ALL);
    }

    @Test
    void nothingNeedsHadoop() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.apache.hadoop..")
                .check(ALL);
    }

    @Test
    void formatsReachFilesOnlyThroughAStorage() {
        noClasses()
                .that()
                .resideInAnyPackage(FORMATS)
                .should()
                .dependOnClassesThat()
                .haveNameMatching(
                        "java.nio.file.Files|java.nio.channels.FileChannel|java.io.(File(In|Out)putStream|RandomAccessFile)")
                .check(ALL);
    }
}
