version: 1
name: MatX
namespace: matx
headers: [matx.h, matx/]
landmarks: [matx/../matx.h]
