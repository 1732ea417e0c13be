package dev.schemas.examples;

import static dev.schemas.Exprs.col;
import static dev.schemas.Exprs.zip;

import dev.schemas.Fields;
import dev.schemas.Flow;
import dev.schemas.Row;
import dev.schemas.Table;
import dev.schemas.expr.ListExpr;

/** Gives a wide row back the structure that was pressed out of it: prefixes become records, and packed cells lists. */
public final class Renesting {
    private Renesting() {}

    static Flow<Row> nested(Flow<Row> wide) {
        ListExpr<String> ages = col("child_ages").split("|");
        return wide.fuse(
                        Fields.matching("child_.*"),
                        "children",
                        zip(
                                col("child_names").split("|").as("name"),
                                ages.transform(ages.each().toLong()).as("age")))
                .renest("_");
    }

    static Table<Row> sample() {
        return Table.header(
                        "id",
                        "contact_phone",
                        "contact_address_city",
                        "contact_address_zip",
                        "child_names",
                        "child_ages")
                .row(1, "555-0100", "Lyon", "69001", "A|B", "7|4")
                .row(2, null, "Oslo", "0150", null, null)
                .build();
    }

    public static void main(String[] arguments) {
        System.out.println(nested(sample()).collect().printer().whole().text());
    }
}
