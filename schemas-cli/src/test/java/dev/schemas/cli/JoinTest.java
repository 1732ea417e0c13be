package dev.schemas.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JoinTest {
    private static final String DUCK = "jdbc:duckdb:";

    @TempDir
    Path folder;

    private Shell shell;

    @BeforeEach
    void writeCountries() {
        shell = new Shell(folder);
        shell.write("names.csv", "iso3,name\nAND,Andorra\nARE,Emirates\nATA,Antarctica\n");
        shell.write("money.jsonl", """
                {"iso3":"AND","currency":"Euro","name":"EUR"}
                {"iso3":"ARE","currency":"Dirham","name":"AED"}
                """);
    }

    @ParameterizedTest
    @CsvSource({"inner,8,8,8,8", "left,4,8,12,4", "right,6,6,3,3", "full,8,8,8,8", "full,3,4,5,1"})
    void threeFoldersFromThreeFormatsJoinAsInDuckDb(String how, int first, int second, int third, int parts)
            throws SQLException {
        copy("select nullif(i % 700, 13) k, 'a' || i a from range(1500) t(i)", "a.csv");
        copy("select nullif(i % 600 + 300, 400)::int k, 'b' || i b from range(900) t(i)", "b.parquet");
        copy("select 'c' || i c, i * 3 k from range(400) t(i)", "c.jsonl");
        shell.run("partition ~/a.csv ~/a " + first).done();
        shell.run("partition ~/b.parquet ~/b " + second + " --key k --compression zstd")
                .done();
        shell.run("partition ~/c.jsonl ~/c " + third + " --key 1").done();

        Shell.Result joined = shell.run("join ~/out.parquet ~/a ~/b ~/c -v --how " + how);
        shell.run("join ~/plain.parquet ~/a.csv ~/b ~/c.jsonl --key k --how " + how)
                .done();

        assertThat(joined.err()).startsWith(parts > 1 ? "Joining in " + parts + " parts" : "Joining as a whole");
        List<String> expected = rows("select a.k, a, b.k, b, c, c.k from '~/a.csv' a " + how
                + " join '~/b.parquet' b on a.k = b.k " + how + " join '~/c.jsonl' c on c.k = coalesce(a.k, b.k)");
        assertThat(expected).hasSizeGreaterThan(300);
        assertThat(rows("select k, a, k_1, b, c, k_2 from '~/out.parquet'")).isEqualTo(expected);
        assertThat(rows("from '~/plain.parquet'")).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "i::smallint; i::decimal(30, 4); Joining in 4",
                "(i / 4)::decimal(9, 2); (i / 2)::decimal(25, 1); Joining in 4",
                "(i / 4)::float; (i / 2)::double; Joining in 4",
                "make_timestamp(i * 500000); make_timestamp(i * 1000000)::timestamp_ns; Joining in 4",
                "i::int; i::double; Joining as a whole",
                "date '2024-01-01' + i::int; (date '2024-01-01' + i::int)::timestamp; Joining as a whole"
            })
    void equalKeysOfDifferentTypesMeet(String left, String right, String way) throws SQLException {
        copy("select " + left + " k, i from range(-50, 50) t(i)", "a.parquet");
        copy("select " + right + " k, i from range(-50, 50) t(i)", "b.parquet");
        shell.run("partition ~/a.parquet ~/a 4").done();
        shell.run("partition ~/b.parquet ~/b 4").done();
        assertThat(shell.run("join ~/out.parquet ~/a ~/b -v").err()).startsWith(way);
        assertThat(rows("select i, i_1 from '~/out.parquet'"))
                .hasSizeGreaterThan(40)
                .isEqualTo(rows("select a.i, b.i from '~/a.parquet' a join '~/b.parquet' b using (k)"));
    }

    @Test
    void keyOfTwoColumnsJoinsAFolderWithItselfAndAnotherKeyIgnoresTheBuckets() throws SQLException {
        copy("select i % 7 x, 'y' || i % 11 y, i from range(200) t(i)", "a.parquet");
        shell.run("partition ~/a.parquet ~/a 5 --key y,x").done();
        shell.run("join ~/both.parquet ~/a ~/a").done();
        shell.run("join ~/one.parquet ~/a ~/a --key x --key i").done();
        String pairs = "select a.i, b.i from '~/a.parquet' a join '~/a.parquet' b ";
        assertThat(rows("select i, i_1 from '~/both.parquet'")).isEqualTo(rows(pairs + "using (x, y)"));
        assertThat(rows("select i, i_1 from '~/one.parquet'")).isEqualTo(rows(pairs + "on a.x = b.i"));
    }

    @Test
    void rowsLieInTheDocumentedBuckets() throws SQLException {
        shell.run("partition ~/names.csv ~/names 1000").done();
        assertThat(rows("select name, schemas_bucket from '~/names/*/*.parquet' where iso3 = 'AND'"))
                .containsExactly("Andorra|529");
        assertThat(rows("select version, hash, buckets, keys[1], len(files) from '~/names/_buckets.json'"))
                .containsExactly("1|xxh64-1|1000|iso3|3");
        assertThat(shell.run("join - ~/names ~/names --to csv").done().lines()).hasSize(4);
    }

    @Test
    void clashingNamesAreNumberedAndSelectPicksAndRenames() {
        assertThat(shell.run("join - ~/names.csv ~/money.jsonl --to csv").done().lines())
                .startsWith("iso3,name,iso3_1,currency,name_1")
                .contains("AND,Andorra,AND,Euro,EUR")
                .hasSize(3);
        assertThat(shell.run(
                                "join - ~/names.csv ~/money.jsonl --to csv --out-delimiter ; --select",
                                "name as country, 1.currency, 1.name AS code")
                        .done()
                        .lines())
                .containsExactlyInAnyOrder("country;currency;code", "Andorra;Euro;EUR", "Emirates;Dirham;AED");
    }

    @Test
    void numberedNameAvoidsAColumnThatHasItAndEachInputTakesItsOptions() {
        shell.write("odd.csv", "iso3|name_1\nAND|x\n");
        assertThat(shell.run("join - ~/odd.csv ~/money.jsonl ~/odd.csv --to tsv --delimiter |")
                        .done()
                        .lines())
                .containsExactly(
                        "iso3\tname_1\tiso3_1\tcurrency\tname\tiso3_2\tname_1_2", "AND\tx\tAND\tEuro\tEUR\tAND\tx");
        shell.write("taken.csv", "iso3,iso3_1\nAND,y\n");
        assertThat(shell.run("join - ~/taken.csv ~/names.csv --to csv").done().lines())
                .containsExactly("iso3,iso3_1,iso3_1_1,name", "AND,y,AND,Andorra");
    }

    @Test
    void folderWithNoRowsKeepsItsColumns() throws SQLException {
        copy("select 'x' iso3, 1 n where false", "none.parquet");
        shell.run("partition ~/none.parquet ~/none 2").done();
        shell.run("partition ~/names.csv ~/names 2").done();
        assertThat(shell.run("join - ~/names ~/none --how left --to csv --select name,n")
                        .done()
                        .lines())
                .containsExactlyInAnyOrder("name,n", "Andorra,", "Emirates,", "Antarctica,");
    }

    @Test
    void folderIsReplacedOnlyOnRequestAndAFailedWriteLeavesIt() {
        shell.run("partition ~/names.csv ~/names 4").done();
        String manifest = shell.read("names/_buckets.json");
        assertThat(shell.run("partition ~/names.csv ~/names 4").failed(1)).contains("--mode replace");
        shell.write("bad.csv", "id\n" + "1\n".repeat(30_000) + "x\n");
        shell.run("partition ~/bad.csv ~/names 4 --mode replace").failed(1);
        assertThat(shell.read("names/_buckets.json")).isEqualTo(manifest);

        shell.run("partition ~/names ~/names/ 3 --key name --mode replace").done();
        assertThat(shell.run("join - ~/names/ ~/names --to csv").done().lines())
                .startsWith("iso3,name,iso3_1,name_1")
                .hasSize(4);
    }

    @Test
    void changedFolderOrManifestIsNeverTrusted() {
        shell.run("partition ~/names.csv ~/names 4").done();
        String manifest = shell.read("names/_buckets.json");
        String join = "join - ~/names ~/names --to csv";
        shell.write("names/_buckets.json", manifest.replaceFirst("\"version\" : 1", "\"version\" : 2"));
        assertThat(shell.run(join).failed(1)).contains("has version 2");
        shell.write("names/_buckets.json", manifest.substring(0, 40));
        assertThat(shell.run(join).failed(1)).contains("damaged");
        shell.write("names/_buckets.json", manifest.replace("\"buckets\" : 4", "\"buckets\" : 1"));
        assertThat(shell.run(join).failed(1)).contains("damaged");
        shell.write("names/_buckets.json", manifest.replace("xxh64-1", "other"));
        assertThat(shell.run(join + " -v").err()).startsWith("Joining as a whole");
        shell.write("names/_buckets.json", manifest);
        shell.run("convert ~/names.csv ~/names/schemas_bucket=0/more.parquet").done();
        assertThat(shell.run(join).failed(1)).contains("not those that _buckets.json lists");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "partition ~/names.csv ~/b 0; from 1 to 1024",
                "partition ~/names.csv ~/b 2 --key 2; has no column \"2\"",
                "partition ~/names.csv - 2; writes to a folder",
                "join ~/o.csv ~/names.csv; IN",
                "join ~/o.csv ~/names.csv ~/money.jsonl --key currency; names.csv has no column",
                "join ~/o.csv ~/names.csv ~/money.jsonl --key 0 --key 0,1; as many columns",
                "join ~/o.csv ~/names.csv ~/money.jsonl --key 0 --key 0 --key 0; once for each",
                "join ~/o.csv ~/names.csv ~/money.jsonl --how sideways; --how",
                "join ~/o.csv ~/names.csv ~/money.jsonl --select 0.currency; input 0, counted from 0, has no column"
            })
    void wrongArgumentsAreBadUsage(String line, String message) {
        assertThat(shell.run(line).failed(2)).contains(message);
    }

    @Test
    void sortJoinAndDescribeWorkInSmallMemory() throws SQLException {
        copy("select (i * 7919) % 100000 k, md5(i::text) v from range(100000) t(i)", "big.parquet");
        assertThat(shell.run("sort ~/big.parquet ~/sorted.parquet --by k --memory 2m -v")
                        .err())
                .containsPattern("(?i)spill");
        assertThat(shell.query(DUCK, "from '~/sorted.parquet'"))
                .isEqualTo(shell.query(DUCK, "from '~/big.parquet' order by k"));
        assertThat(shell.run("join ~/out.parquet ~/big.parquet ~/sorted.parquet --memory 2m -v")
                        .err())
                .containsPattern("(?i)spill");
        assertThat(rows("select count(*), count(distinct k), bool_and(v = v_1) from '~/out.parquet'"))
                .containsExactly("100000|100000|true");
        assertThat(shell.run("describe ~/big.parquet --memory 2m --to csv").done())
                .contains("k,long,100000,0,100000,0,99999,", "v,String,100000,0,100000,");
    }

    @Test
    void integerKeysMeetTextKeysAsText() {
        shell.write("numbers.csv", "id,a\n1,x\n7,y\n");
        shell.write("codes.csv", "id,b\n1,p\n007,q\nA7,r\n");
        shell.write("none.csv", "id,c\n");
        shell.run("partition ~/numbers.csv ~/numbers 4").done();
        shell.run("partition ~/codes.csv ~/codes 4").done();
        assertThat(shell.run("join - ~/numbers ~/codes --to csv").done()).isEqualTo("id,a,id_1,b\n1,x,1,p\n");
        assertThat(shell.run("join - ~/numbers.csv ~/none.csv --how left --to csv")
                        .done()
                        .lines())
                .containsExactlyInAnyOrder("id,a,id_1,c", "1,x,,", "7,y,,");
    }

    @Test
    void sortTakesIndexesOrTheFirstColumnAndShowsOnlyTheBucketsOwnColumns() {
        shell.run("partition ~/names.csv ~/names 4").done();
        assertThat(shell.run("sort ~/names - --to csv").done())
                .isEqualTo("iso3,name\nAND,Andorra\nARE,Emirates\nATA,Antarctica\n");
        assertThat(shell.run("sort ~/names.csv - --to csv --by 1:desc").done())
                .isEqualTo("iso3,name\nARE,Emirates\nATA,Antarctica\nAND,Andorra\n");
    }

    private void copy(String query, String file) throws SQLException {
        shell.query(DUCK, "copy (" + query + ") to '~/" + file + "'");
    }

    private List<String> rows(String query) throws SQLException {
        return shell.query(DUCK, query).stream().sorted().toList();
    }

    @Test
    void forgottenOutputDoesNotCostTheFirstInput() {
        String before = shell.read("names.csv");
        assertThat(shell.run("join ~/names.csv ~/money.jsonl ~/money.jsonl").status())
                .isEqualTo(2);
        assertThat(shell.read("names.csv")).isEqualTo(before);

        shell.run("join ~/again.csv ~/names.csv ~/money.jsonl").done();
        shell.run("join ~/again.csv ~/names.csv ~/money.jsonl").done();
        shell.run("join ~/again.csv ~/money.jsonl ~/names.csv --mode replace").done();
    }
}
