package dev.schemas.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.schemas.error.ValidationException;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LocalFilesTest {
    @TempDir
    Path folder;

    private final Storage storage = new DataFile("a").storage();

    private void touch(String... names) throws IOException {
        for (String name : names) {
            Files.createDirectories(folder.resolve(name).getParent());
            Files.writeString(folder.resolve(name), name);
        }
    }

    private List<String> list(String pattern) throws IOException {
        return relative(storage.list(folder + "/" + pattern));
    }

    private List<String> relative(List<String> paths) {
        return paths.stream()
                .map(path -> folder.relativize(Path.of(path)).toString())
                .toList();
    }

    private String stage(Path target, String text) throws IOException {
        String staged = storage.stagingPath(Locations.of(target));
        try (OutputStream out = storage.create(staged, Locations.of(target))) {
            out.write(text.getBytes(UTF_8));
        }
        return staged;
    }

    private void write(Path target, String text) throws IOException {
        storage.publish(stage(target, text), Locations.of(target));
    }

    @Test
    void folderMeansItsFilesAtAnyDepthInOrderWithoutTheHiddenOnes() throws IOException {
        touch("b.csv", "a.csv", "sub/c.csv", "_SUCCESS", ".a.csv.crc", "_temporary/d.csv", "_key=1/e.csv");
        assertThat(list("")).containsExactly("_key=1/e.csv", "a.csv", "b.csv", "sub/c.csv");
    }

    @Test
    void globsMatchNameByName() throws IOException {
        touch("a.csv", "b.tsv", "x/c.csv", "x/y/d.csv", "x/_e.csv", "z/y/f.csv");
        assertThat(list("*.csv")).containsExactly("a.csv");
        assertThat(list("?.[ct]sv")).containsExactly("a.csv", "b.tsv");
        assertThat(list("**/*.csv")).containsExactly("a.csv", "x/c.csv", "x/y/d.csv", "z/y/f.csv");
        assertThat(list("**.csv")).isEqualTo(list("**/*.csv"));
        assertThat(list("**/y/**/*.csv")).containsExactly("x/y/d.csv", "z/y/f.csv");
        assertThat(list("{x/y,z/y,x/y}/*")).containsExactly("x/y/d.csv", "z/y/f.csv");
        assertThat(list("*/y")).containsExactly("x/y/d.csv", "z/y/f.csv");
        assertThat(list("*/_*.csv")).containsExactly("x/_e.csv");
        assertThat(list("none/*.csv")).isEmpty();
        assertThatThrownBy(() -> list("[a.csv"))
                .isInstanceOf(ValidationException.class)
                .hasMessageContaining("not a glob");
    }

    @Test
    void nameThatExistsIsNotAPattern() throws IOException {
        touch("[2024]/a.csv", "2/b.csv", "c[1].csv", "c1.csv");
        assertThat(list("[2024]/*.csv")).containsExactly("[2024]/a.csv");
        assertThat(list("c[1].csv")).containsExactly("c[1].csv");
    }

    @ParameterizedTest
    @ValueSource(strings = {"c[1].csv", "c*.csv", "c?.csv", "c{1}.csv"})
    void pathIsNeverAGlob(String name) throws IOException {
        touch("c1.csv");
        assertThat(storage.list(Locations.of(folder.resolve(name)))).isEmpty();
        write(folder.resolve(name), "new");
        assertThat(relative(storage.list(Locations.of(folder.resolve(name))))).containsExactly(name);
    }

    @Test
    void pathIsNeverAUriOrStandardInput() {
        assertThat(Stream.of("-", "classpath:a.csv", "12:30.csv")
                        .map(name -> new DataFile(Locations.of(Path.of(name)))))
                .allMatch(file -> file.storage().scheme().equals("file"));
    }

    @Test
    void fileUrisAreDecodedAndMayHoldGlobs() throws IOException {
        touch("a b+c/d.csv");
        assertThat(relative(
                        storage.list(Locations.of(folder.resolve("a b+c/d.csv").toUri()))))
                .containsExactly("a b+c/d.csv");
        assertThat(relative(storage.list("file:" + folder + "/a%20b+c/*.csv"))).containsExactly("a b+c/d.csv");
    }

    @Test
    void unknownSchemeIsRefusedWithoutShowingTheRest() {
        assertThatThrownBy(() -> new DataFile("nosuch://user:secret@place/a.csv").storage())
                .hasMessageContaining("nosuch://")
                .hasMessageNotContaining("secret");
    }

    @Test
    void linksAreFollowedAndABrokenOneIsNotPassedOver() throws IOException {
        touch("real/a.csv", "in/b.csv");
        Files.createSymbolicLink(folder.resolve("in/linked"), folder.resolve("real"));
        Files.createSymbolicLink(folder.resolve("in/gone.csv"), folder.resolve("nothing"));
        assertThat(list("in")).containsExactly("in/b.csv", "in/gone.csv", "in/linked/a.csv");
        Files.createSymbolicLink(folder.resolve("real/back"), folder.resolve("in"));
        assertThatThrownBy(() -> list("in")).hasMessageContaining("leads to a folder that holds it");
    }

    @Test
    void pipeIsRefusedSinceItsStartWouldBeLost() throws Exception {
        Path pipe = folder.resolve("pipe.csv");
        assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor())
                .isZero();
        assertThatThrownBy(() -> storage.stream(pipe.toString())).hasMessageContaining("standard input");
        assertThatThrownBy(() -> storage.stagingPath(pipe.toString())).hasMessageContaining("standard output");
    }

    @Test
    void stagedFileIsUnseenAndMakesNoFolderUntilItIsPublished() throws IOException {
        Path target = folder.resolve("new/deep/a.csv");
        String staged = stage(target, "rows");
        assertThat(list("")).isEmpty();
        assertThat(folder.resolve("new")).doesNotExist();
        storage.publish(staged, target.toString());
        assertThat(target).hasContent("rows");
    }

    @Test
    void writingThroughALinkKeepsTheLink() throws IOException {
        Path link = Files.createSymbolicLink(folder.resolve("latest.csv"), Path.of("day.csv"));
        write(link, "first");
        write(link, "second");
        assertThat(link).isSymbolicLink();
        assertThat(folder.resolve("day.csv")).hasContent("second");
    }

    @ParameterizedTest
    @ValueSource(strings = {"rw-------", "rw-rw-rw-"})
    void replacementKeepsThePermissions(String permissions) throws IOException {
        touch("a.csv");
        Path target =
                Files.setPosixFilePermissions(folder.resolve("a.csv"), PosixFilePermissions.fromString(permissions));
        write(target, "new");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(target)))
                .isEqualTo(permissions);
    }

    @Test
    void readOnlyFileIsNotReplaced() throws IOException {
        touch("a.csv");
        Path target =
                Files.setPosixFilePermissions(folder.resolve("a.csv"), PosixFilePermissions.fromString("r--r--r--"));
        assumeFalse(Files.isWritable(target), "this user may write any file");
        assertThatThrownBy(() -> write(target, "new")).hasMessageContaining("read-only");
    }

    @Test
    void placesThatCannotBeOneFileAreRefused() throws IOException {
        touch("a.csv");
        assertThatThrownBy(() -> storage.stagingPath(folder.toString())).hasMessageContaining("is a folder");
        assertThatThrownBy(() -> storage.stagingPath(folder + "/*.csv"))
                .hasMessageContaining("a glob can only be read");
        assertThatThrownBy(() -> storage.stagingPath(folder + "/a.csv/b.csv")).hasMessageContaining("is not a folder");
    }

    @Test
    void onlyOldLeftoversAreSwept() throws IOException {
        String old = ".schemas-" + UUID.randomUUID() + ".tmp";
        String young = ".schemas-" + UUID.randomUUID() + ".tmp";
        touch(old, young, ".other.tmp");
        Files.setLastModifiedTime(folder.resolve(old), FileTime.fromMillis(0));
        Files.setLastModifiedTime(folder.resolve(".other.tmp"), FileTime.fromMillis(0));
        write(folder.resolve("a.csv"), "rows");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder(young, ".other.tmp", "a.csv");
    }

    @Test
    void lockIsHeldByOneAndLeavesNothing() throws IOException {
        Folders folders = storage.folders().orElseThrow();
        Closeable lock = folders.lock(folder + "/new/.lock").orElseThrow();
        assertThat(folders.lock(folder + "/new/../new/.lock")).isEmpty();
        lock.close();
        folders.lock(folder + "/new/.lock").orElseThrow().close();
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void databaseUrlIsNotTakenForAPathNorRepeated() {
        DataFile file = new DataFile("jdbc:postgresql://db/shop?password=s3cret");
        assertThat(file.path()).doesNotContain("s3cret");
        assertThatThrownBy(file::storage).hasMessageContaining("Jdbc.table").hasMessageNotContaining("s3cret");
    }
}
