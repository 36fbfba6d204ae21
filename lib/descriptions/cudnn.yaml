version: 1
name: cuDNN
device-parameters: [x, w, y, dx, dw, dy, db, A, C]
output-factors: [beta]
opaque-types: [cudnnContext, cudnn*Struct]
functions:
  # The other backward passes ignore some tensors, depending on a mode.
  cudnn*Forward, cudnn*ForwardInference, cudnn*ForwardTraining, cudnnAddTensor: {does: compute}
  cudnnConvolutionBackwardData, cudnnConvolutionBackwardFilter, cudnnConvolutionBackwardBias: {does: compute}
