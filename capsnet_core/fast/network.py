from ..model.network import CapsNet


class FastCapsNet(CapsNet):
    pass
