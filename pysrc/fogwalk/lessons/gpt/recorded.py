"""How the default model's samples began in one run on the plays, for the top of the page."""

SAMPLES = {
    0: (
        ":qmETSen, pQl\n"
        "RjDwt! WwNBO CRUDCBTG qXc?zr.KhhwPqeHatqVa!DoQ?XieLQVmVNT !hyaN;VylWrDVxZSFXx\n"
        "loskoVZO&rYAUTMLWcbR C;arnnoEqf,\n"
        "\n"
        "kE,cJ&;W;GiRJT MQ?,tUCap \n"
        ":i;hfXCynVCfOYId&HysIsIwjOD\n"
    ),
    100: (
        "Bnl'lenic t t isdro I we h beald il the yoamllshisarst, I te misandind,\n"
        "Ant, beveit murd mu touss, h thand flllial, titmere F t aracee dme iame atharo Das "
        "sindut bond o dst t wnd Bu tshattheamare"
    ),
    800: (
        "SLANDO:\n"
        "\n"
        "QUE ROKE:\n"
        "And en hear for the you sould it: he for son my me a sween, thou with way.\n"
        "\n"
        "POOLA:\n"
        "He hear.\n"
        "\n"
        "CAPUSSICK:\n"
    ),
    4000: (
        "SILVIUS:\n"
        "Why lord.\n"
        "\n"
        "LUCETTA:\n"
        "Give Our duty too the virth that she some\n"
        "Antonious them me, Antony of the leave,\n"
        "And this speak enough a present as boughtenish\n"
    ),
}
