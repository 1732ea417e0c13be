package dev.schemas.expr;

/** A byte array, ordered by unsigned bytes. */
public final class BinaryExpr extends OrderedExpr<byte[], BinaryExpr> implements Input<byte[]> {
    public BinaryExpr(Node node) {
        super(node);
    }

    @Override
    BinaryExpr wrap(Node node) {
        return new BinaryExpr(node);
    }

    @Override
    public Class<byte[]> valueClass() {
        return byte[].class;
    }

    /** Counts the bytes. */
    public IntegerExpr length() {
        return new IntegerExpr(call(Op.LENGTH));
    }

    /** Gives the SHA-256 in hexadecimal. */
    public TextExpr sha256() {
        return new TextExpr(call(Op.SHA256));
    }

    /** Gives the MD5 in hexadecimal. */
    public TextExpr md5() {
        return new TextExpr(call(Op.MD5));
    }
}
